"""What can be asked of an edited tree. Each question is a function of an editor, and gives data."""
