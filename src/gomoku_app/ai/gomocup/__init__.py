"""Other engines, which speak the Gomocup protocol."""
