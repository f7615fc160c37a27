load_from:
  - python_module:
      module_name: legal_assets.definitions
      attribute: defs
      location_name: legal_assets
