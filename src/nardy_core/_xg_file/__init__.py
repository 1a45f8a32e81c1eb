"""What eXtreme Gammon's matches (.xg) and its positions (.xgp) have in common."""
