"""The parts that several features' screens are made of."""
