users:
  admin: { admin: true }
  reader: { roles: [reading] }
  north: { name: North desk, roles: [north], group: desks }
  roaming: { roles: [north, reading] }
  novice: { roles: [novice] }
  lender: { roles: [loans-only] }
roles:
  reading:
    permissions: { "*": [read] }
  north:
    permissions: { "*": [read, create, update] }
    rows: { Member: "branch.code == 'north'", LoanItem: "fee < 2" }
  novice:
    permissions: { "*": [read, create, update] }
    fields: { Member.debt: none, Member.attrs.shelf: none, LoanItem.fee: none, Loan.dueOn: read }
  loans-only:
    permissions: { "*": [read], Loan: [update] }
