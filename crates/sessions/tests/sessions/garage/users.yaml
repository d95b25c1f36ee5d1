users:
  admin: { name: Admin, admin: true }
  apprentice: { name: Apprentice, roles: [floor] }
  visitor: { name: Visitor, roles: [looking] }
roles:
  floor:
    permissions: { "*": [read, create, update, delete] }
    fields: { Repair.total: none, Repair.remark: none, Job.cost: none }
  looking:
    permissions: { "*": [read] }
