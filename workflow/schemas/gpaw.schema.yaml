description: What the `open_table` target computes.
type: object
additionalProperties: false
properties:
  functionals:
    description: The embedded tables to extend, in this order.
    type: array
    items: {enum: [pbe, scan]}
    uniqueItems: true
    default: [pbe, scan]
  only:
    description: Materials Project ids to compute, in place of the compounds that fill the quotas.
    type: array
    items: {type: string, pattern: '^mp-[0-9]+$'}
    default: []
  retry_failed:
    description: Try again what is stored as a failure.
    type: boolean
    default: false
  pbe:
    type: object
    additionalProperties: false
    properties:
      total: {description: Compounds in all., type: integer, minimum: 0, default: 1000}
      in_paper: {description: Of those in the paper's list., type: integer, minimum: 0, default: 502}
      ternaries: {description: Of three or more elements., type: integer, minimum: 0, default: 181}
  scan:
    type: object
    additionalProperties: false
    properties:
      total: {description: Compounds in all., type: integer, minimum: 0, default: 404}
      in_paper: {description: Of those in the paper's list., type: integer, minimum: 0, default: 303}
      ternaries: {description: Of three or more elements., type: integer, minimum: 0, default: 41}
