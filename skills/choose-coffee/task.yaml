kind: coffee
quantities: true
