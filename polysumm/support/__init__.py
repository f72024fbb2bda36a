"""What every command needs: files, downloads, caches, stored formats, workers and messages."""
