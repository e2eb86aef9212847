"""The workspace for an Atlanta Files combat."""
