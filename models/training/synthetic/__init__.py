"""Generated talks with known moves and priorities. All phrases are model-written."""
