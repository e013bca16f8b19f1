"""Hex Hoops: five against five on a court of hexes, played with cards against a ten-second shot clock."""
