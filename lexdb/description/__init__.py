"""What is this thing like? (MURASAKI, Masui et al. 2008)"""
