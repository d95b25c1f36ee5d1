kind: grinder
