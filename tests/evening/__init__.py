"""A whole evening on the rig in virtual time, played by people who go by what they see."""
