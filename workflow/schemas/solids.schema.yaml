type: object
additionalProperties: false
properties:
  compounds:
    description: Your table of structure files or finished folders, in place of the embedded records.
    type: [string, "null"]
    default: null
  table:
    description: Your ready table of enthalpies and features, in place of the embedded records.
    type: [string, "null"]
    default: null
  enthalpy_unit:
    description: The unit of the enthalpies that state none in your table. Without it they are refused.
    enum: [eV/atom, meV/atom, kJ/mol-atom, eV/f.u., kJ/mol, kcal/mol, null]
    default: null
  functionals:
    description: One table is made for each. By default all that are embedded, or pbe for your own compounds.
    type: [array, "null"]
    items: {enum: [pbe, scan, r2scan]}
    minItems: 1
    uniqueItems: true
    default: null
  engine:
    description: The program that computes your structure files.
    enum: [gpaw, vasp]
    default: gpaw
  relax:
    description: Relax the atoms and the cell of each structure file before its features are computed.
    type: boolean
    default: false
