$schema: "https://json-schema.org/draft/2020-12/schema"
description: One molecule's terms in hartree, as `xcorrect terms` prints them.
type: object
additionalProperties: false
required: [path, total, kinetic, nuclear_repulsion, electron_nuclear, coulomb, exchange, correlation, dispersion]
properties:
  path: {type: string, x-aliases: [name, species], x-unique: true}
  total: {type: number}
  kinetic: {type: number}
  nuclear_repulsion: {type: number}
  electron_nuclear: {type: number}
  coulomb: {type: number}
  exchange: {type: number}
  correlation: {type: number}
  dispersion: {type: number}
  other: {type: number, default: 0}
  formula: {type: string}
  charge: {type: integer, default: 0}
  multiplicity: {type: integer, default: 1}
  functional: {type: string}
  basis: {type: string}
  dispersion_model: {type: string, default: D3(BJ)}
  extras: {type: string}
  engine: {type: string}
