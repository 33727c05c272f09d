description: One row of the table that `solids.table` names. docs/features.md gives the features' units.
type: object
additionalProperties: false
required: [formula, dHf_dft]
properties:
  compound:
    description: Any text. By default the path, or else the formula.
    type: string
    maxLength: 200
    x-aliases: [name, id]
  path:
    description: As `xcorrect features` prints it; it is not opened.
    type: string
  formula:
    description: The formula that a molar enthalpy refers to.
    type: string
  dHf_dft:
    description: The computed formation enthalpy.
    type: number
    x-unit: true
  dHf_expt:
    description: The experimental formation enthalpy. Empty for a compound to predict.
    type: number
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
  icohp_mean: {type: number}
  icohp_max: {type: number}
  icohp_std: {type: number}
  icoop_mean: {type: number}
  icoop_max: {type: number}
  icoop_std: {type: number}
  icobi_mean: {type: number}
  icobi_max: {type: number}
  icobi_std: {type: number}
  dos_s: {type: number}
  dos_p: {type: number}
  dos_d: {type: number}
  dos_f: {type: number}
  number_density: {type: number}
  band_gap: {type: number}
  coordination: {type: number}
  density: {type: number}
  packing: {type: number}
  transfer_bader: {type: number}
  transfer_ddec: {type: number}
  polarization_bader: {type: number}
  polarization_ddec: {type: number}
  dipole: {type: number}
  ionicity: {type: number}
  pettifor: {type: number}
  # Further columns of our own table.csv, for the recommended model. Energies are in eV/atom.
  level: {type: string, maxLength: 200}
  dHf_expt_uncertainty: {type: number, minimum: 0}
  dHf_lda_on_density: {type: number}
  dHf_pbe_on_density: {type: number}
  dHf_rpbe_on_density: {type: number}
  dHf_r2scan_on_density: {type: number}
  element_charge: {type: string}
  element_bond_order: {type: string}
  element_moment: {type: string}
  element_coordination: {type: string}
  pair_icobi: {type: string}
  # These are not read, and are allowed so that table.csv can be edited and given back.
  atoms: {type: number}
  magnetic_order: {type: string}
  flag: {type: string}
  dHf_scan_on_density: {type: number}
