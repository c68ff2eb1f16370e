#!/bin/sh
exec lucena uci
