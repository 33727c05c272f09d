type: object
additionalProperties: false
properties:
  small:
    description: Whether the default run includes the embedded set.
    type: boolean
    default: true
  vote_threshold:
    description: Share of the forest's vote that a class needs; below it, LR(FULL) is used.
    type: number
    minimum: 0
    maximum: 1
    default: 0.7
  l2:
    description: Penalty on the squared distance of the linear models' weights from 1.
    type: number
    minimum: 0
    default: 0
  seed:
    description: Seed of the random folds, the forest and the permutations.
    type: integer
    minimum: 0
    default: 0
  sets:
    description: Your own sets of reactions.
    type: array
    default: []
    items:
      type: object
      additionalProperties: false
      required: [name, table]
      properties:
        name:
          description: The folder under results/reactions/. Letters, digits, - and _.
          type: string
          pattern: "^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"
        table:
          description: The table of reactions, as CSV, TSV or xlsx.
          type: string
        folder:
          description: Where the species' xyz files or ORCA outputs are. By default, beside the table.
          type: [string, "null"]
          default: null
        terms:
          description: A CSV of ready terms, as `xcorrect terms` prints it.
          type: [string, "null"]
          default: null
        levels:
          description: Levels, as functional/basis.
          type: array
          items: {type: string}
          minItems: 1
          default: [PBE/def2-SVP]
        engine:
          description: The program that computes xyz files.
          enum: [pyscf, orca]
          default: pyscf
        role:
          description: With `train`, models are fitted and cross-validated; with `test`, those of `base` are applied.
          enum: [train, test]
          default: train
        base:
          description: The set that yours is added to (`train`), or whose models are applied to it (`test`).
          enum: [small, gmtkn55, null]
          default: null
  max_cycles:
    description: SCF cycles. PySCF makes up to three attempts of this length, and ORCA one of three times it.
    type: integer
    minimum: 1
    default: 50
  threads:
    description: Threads of PySCF, or MPI processes of ORCA, for one molecule.
    type: integer
    minimum: 1
    default: 1
  orca:
    type: object
    additionalProperties: false
    properties:
      command:
        description: ORCA's executable. Never put mpirun before it.
        type: string
        default: orca
      modules:
        description: Environment modules to load for ORCA, with --use-envmodules.
        type: array
        items: {type: string}
        default: []
