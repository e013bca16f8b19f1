"""The `quick` bot. It weighs each play in expected points, one second ahead."""
