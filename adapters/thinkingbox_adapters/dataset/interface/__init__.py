"""What a ThinkingBox check may import or be handed, under the names that it expects.

The names, arguments and formulas mirror ThinkingBox's interface, which is Copyright (c) Microsoft
Corporation, MIT licence.
"""
