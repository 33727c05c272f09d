type: object
additionalProperties: false
properties:
  relax:
    description: Relax the atoms and the cell of each structure file before its features are computed.
    type: boolean
    default: false
