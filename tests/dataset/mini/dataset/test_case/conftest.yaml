fixtures:
  wanted: {type: types.SimpleNamespace, status: solved}
