"""The workspace: the user's tables, shared by every lab that opens tables."""
