$schema: "https://json-schema.org/draft/2020-12/schema"
type: object
additionalProperties: false
properties:
  mirror:
    description: Folder that holds the pinned downloads, for machines with no network. Overrides XCORRECT_MIRROR.
    type: [string, "null"]
    default: null
  solids: {$ref: solids.schema.yaml}
  gpaw: {$ref: gpaw.schema.yaml}
  programs: {$ref: programs.schema.yaml}
  analysis: {$ref: analysis.schema.yaml}
  reactions: {$ref: reactions.schema.yaml}
