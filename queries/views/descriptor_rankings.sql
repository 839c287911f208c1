SELECT word, rank, descriptor, kind, score, harvested FROM descriptors_by_sense WHERE sense = 1
