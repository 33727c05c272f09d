type: object
additionalProperties: false
properties:
  max_cores:
    description: The most cores that one calculation takes. On a cluster, at most those of one node.
    type: integer
    minimum: 1
    default: 16
  mpi:
    description: >-
      How VASP is started on {ranks} processes. By default `mpirun -np {ranks}`, and `srun -n {ranks}` under
      the Slurm profile.
    type: [string, "null"]
    default: null
  vasp:
    type: object
    additionalProperties: false
    properties:
      command:
        description: The standard (not the gamma-only) executable. No shell reads it.
        type: string
        pattern: '\S'
        default: vasp_std
      modules:
        description: Environment modules to load before VASP.
        type: array
        items: {type: string}
        default: []
      potcars:
        description: The folder of PBE potentials, with Na_pv/POTCAR or POTCAR.Na_pv, plain or gzipped.
        type: [string, "null"]
        default: null
      potentials:
        description: By element, a potential in place of the one that VASP's manual recommends.
        type: object
        propertyNames: {type: string, pattern: '^[A-Z][a-z]?$'}
        additionalProperties: {type: string, pattern: '^[A-Za-z0-9_.]+$'}
        default: {}
      kpoint_length:
        description: Each reciprocal vector b gets this many times |b| points, in Å. Below 15, bonds are aliased.
        type: number
        minimum: 15
        maximum: 200
        default: 20
      incar:
        description: Further INCAR tags, in capitals, such as NCORE.
        type: object
        propertyNames:
          type: string
          pattern: '^[A-Z][A-Z0-9_]*$'
          # These differ by compound or by step, so no one value is right.
          not:
            enum: [IBRION, NSW, ISYM, LWAVE, LCHARG, LAECHG, NBANDS, MAGMOM, GGA, METAGGA, KSPACING, NELECT, LDAU]
        additionalProperties: {type: [string, number, boolean]}
        default: {}
  lobster:
    type: object
    additionalProperties: false
    properties:
      command:
        description: LOBSTER's executable, version 4.1 or later. No shell reads it.
        type: string
        pattern: '\S'
        default: lobster
      modules:
        description: Environment modules to load before LOBSTER.
        type: array
        items: {type: string}
        default: []
      basis:
        description: By element, shells such as "5p 5d 6s" in place of those that go with its potential.
        type: object
        propertyNames: {type: string, pattern: '^[A-Z][a-z]?$'}
        additionalProperties: {type: string, pattern: '^[1-7][spdf]( [1-7][spdf])*$'}
        default: {}
