"""What stands at a maze's start and finish, and the room that it needs."""
