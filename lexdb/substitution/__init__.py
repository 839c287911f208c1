"""Which word could stand here?"""
