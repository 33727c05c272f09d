type: object
additionalProperties: false
properties: {}
