#!/bin/sh
pin_name='notes'
pin_prefix='NOTES'
pin_url='https://get.example.com'
pin_root='vstVD6XGv2DzY3sJDperE9RHGngsE1yRfRPCQSSrSRI='
pin_state=''
pin_kits='installer any f452b4258e52fe7aaf6af4955bd8e25a58c7e5ea96c5bea4aae0c0ece9dea547 33'
