def paths_of(i):
    return []
