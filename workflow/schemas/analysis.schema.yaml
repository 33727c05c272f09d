type: object
additionalProperties: false
properties:
  splits:
    description: Number of random 80/20 splits.
    type: integer
    minimum: 1
    maximum: 1000
    default: 51
  seed:
    description: Seed of the splits, folds, forests and resamples.
    type: integer
    minimum: 0
    maximum: 1000000000
    default: 0
  resamples:
    description: Bootstrap samples, and permutations, for the ionicity threshold.
    type: integer
    minimum: 100
    maximum: 100000
    default: 1000
  figure_model:
    description: The model that Figures 1, 2 and 5 show. By default `recommended`, and `rfr` under `papers`.
    enum: [linear, gam, krr_rbf, krr_laplacian, rfr, recommended, null]
    default: null
  hulls:
    description: Chemical systems to draw the convex hull of, such as Fe-O or Li-Ti-O.
    type: array
    maxItems: 200
    uniqueItems: true
    items:
      type: string
      # Two to eight element symbols, none of them twice.
      pattern: '^(?!.*\b([A-Z][a-z]?)\b.*\b\1\b)[A-Z][a-z]?(-[A-Z][a-z]?){1,7}(?![\s\S])'
    default: [Pb-O, Na-S-O]
