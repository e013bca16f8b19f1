"""PICKUP Basketball: three cards a side, two dice, and a best of three."""
