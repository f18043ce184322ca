vary: {people: [Pat Doe], ids: [C-555]}
patch:
  customers: [{id: C-555, name: Pat Doe}]
