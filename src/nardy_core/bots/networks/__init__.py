"""Networks: their files, their integer form, and the shipped ones."""
