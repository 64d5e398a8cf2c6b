"""The systems of Baswani et al. (2023), which classify each sentence from a pretrained encoder's vector."""
