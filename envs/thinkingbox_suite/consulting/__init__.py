"""Internal IT and HR support at Corvane Partners, a consulting firm."""
