"""The host: rules engine, table, network and journal."""
