"""What our tasks need where fairseq has no method to override. Other tasks get fairseq's own behaviour."""
