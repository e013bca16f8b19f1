#!/usr/bin/env python
from cardcourt.cli import main

if __name__ == "__main__":
    main()
