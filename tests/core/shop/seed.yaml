customers:
  - {id: C-100, name: Ada Byrne}
  - {id: C-200, name: Ben Cole}
