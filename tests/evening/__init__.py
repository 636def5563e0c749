"""These tests play a whole evening on the rig in virtual time, with people who go by what they see."""
