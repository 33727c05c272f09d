$schema: "https://json-schema.org/draft/2020-12/schema"
description: One row of a user's table of reactions.
type: object
additionalProperties: false
required: [equation]
properties:
  reaction:
    description: A name. By default, the row's number.
    type: string
    x-aliases: [name, id]
    x-unique: true
  equation:
    description: Species and coefficients, such as `2 h2 + o2 -> 2 h2o`.
    type: string
    maxLength: 5000
  reference:
    description: The accurate electronic reaction energy, products minus reactants.
    type: number
    x-aliases: [ref, reference energy]
    x-unit: true
  unit:
    description: The reference's unit, unless the header or the cell states it.
    type: string
    x-aliases: [units]
  subset:
    description: Reactions of one subset are held out together.
    type: string
  superset:
    description: The class of reaction, which gets its own linear model.
    type: string
    x-aliases: [class]
  note:
    description: Not read.
    type: string
    x-aliases: [notes, comment, comments, remarks]
