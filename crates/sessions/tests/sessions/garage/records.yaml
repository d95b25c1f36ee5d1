Driver:
  - { id: 1, name: Ines, phone: "555 0101" }
  - { id: 2, name: Omar }
Mechanic:
  - { id: 1, name: Kim }
  - { id: 2, name: Lou }
Repair:
  - id: 1
    name: Van
    log: ">"
    remark: Rattles
    mileage: 900
    total: 120
    driver: 1
    crew: [1]
    jobs:
      - { id: 11, name: Brakes, log: ">", rank: 2, hours: 2, cost: 80, parts: [{ id: 111, name: Pad }] }
      - { id: 12, name: Oil, log: ">", rank: 1, hours: 1, cost: 40 }
    faults:
      - { id: 21, name: Squeal, log: ">" }
  - { id: 2, name: Bike, log: ">", jobs: [{ id: 13, name: Chain }] }
