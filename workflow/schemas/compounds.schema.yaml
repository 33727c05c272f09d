description: One row of the table that `solids.compounds` names.
type: object
additionalProperties: false
required: [name, path]
properties:
  name:
    description: Any text. Polymorphs of one formula need different names.
    type: string
    maxLength: 200
    x-aliases: [compound, id]
    x-unique: true
  path:
    description: A structure file to compute, or a folder of finished runs. Relative to the table's folder.
    type: string
    x-aliases: [structure, folder, file]
  formula:
    description: The formula that a molar enthalpy refers to. It is checked against the structure.
    type: string
  dHf_expt:
    description: The experimental formation enthalpy. Empty for an element, and for a compound to predict.
    type: number
    x-aliases: [enthalpy, dHf, ΔHf]
    x-unit: true
  unit:
    description: eV/atom, meV/atom, kJ/mol-atom, eV/f.u., kJ/mol or kcal/mol.
    type: string
    x-aliases: [units]
  note:
    description: Yours; it is not read.
    type: string
    x-aliases: [notes, comment, comments, remarks]
  source:
    description: Where the experimental value is from; it is not read.
    type: string
    x-aliases: [reference, doi]
