# A regular package, or an installed one named "tests" would hide this folder.
