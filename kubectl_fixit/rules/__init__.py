"""One file per problem: its explanation, its check and its fixes."""
