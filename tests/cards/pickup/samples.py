SHEET = """\
Name,Value,Offense,Defense,Shot Zones,Abilities
Side Street,3,6,4,"5-8, 11",Dimer
Tall Order,4,5,9,6-9,"Mind Games, High IQ"
Café Olé,1,10,1,"2, 4, 12",
Paper Route,2,3,7,7-10,Pick and Roll Specialist
Second Wind,5,8,2,4-7,"Spark Plug, Microwave, Sharpshooter"
Wet Paint,2,4,4,8,Lockdown Defender
"""
