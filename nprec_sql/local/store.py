class Stored: pass
def build_store(): pass
def store_named(s): return None
