"""Business workflows as Gymnasium environments, graded on the records they leave."""
