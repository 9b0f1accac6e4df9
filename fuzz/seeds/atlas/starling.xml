<TextureAtlas imagePath="p.png">
        <SubTexture name="run_1" x="1" y="2" width="3" height="5" rotated="true"
            frameX="-3" frameY="-1" frameWidth="9" frameHeight="8"/>
        <SubTexture name="run_2" x="6" y="0" width="4.0" height="7"></SubTexture></TextureAtlas>