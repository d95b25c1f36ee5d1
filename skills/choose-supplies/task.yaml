kind: supply
quantities: true
