"""Speech with time stamps: subtitles, and transcripts in any kind of file."""
