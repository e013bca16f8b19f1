"""The deck lab: odds, "Improve my deck" and balance reports. The experiments themselves are in `rules.legends.lab`."""
