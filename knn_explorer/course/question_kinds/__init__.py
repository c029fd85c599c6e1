"""One module for each row of `questions.QUESTIONS`."""
