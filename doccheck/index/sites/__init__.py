"""What renders each page, and which pages, files and anchors it then has."""
