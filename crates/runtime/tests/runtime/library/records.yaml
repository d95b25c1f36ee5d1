Branch:
  - { id: 1, code: north, name: North }
  - { id: 2, code: south, name: South }
Member:
  - { id: 1, firstName: Ada, lastName: Byrne, debt: 4.50, branch: 1, attrs: '{"shelf":7}' }
  - { id: 2, firstName: Ben, lastName: Cole, branch: 2 }
  - { id: 3, firstName: Cy, lastName: Dunn, branch: 1 }
  - { id: 4, firstName: Di, lastName: Eze }
Loan:
  - id: 1
    member: 1
    dueOn: 2026-03-10
    renewals: 1
    note: stored
    items:
      - { id: 11, name: Atlas, fee: 1.25 }
      - { id: 12, name: Novel, fee: 2.00 }
